from django import template

from tutor.desk.inbox import inbox_size

register = template.Library()
register.filter(inbox_size)
