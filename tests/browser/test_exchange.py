from playwright.sync_api import expect

from itembank.models import Item
from tests.browser.looking import check_page
from tests.pages import url


def test_a_teacher_imports_exports_and_prints(live_server, teacher, classroom, page_of):
    page, items = page_of(teacher, 360, 640), live_server.url + url("items", classroom)
    quiz = "Łódź lies {=in ~at} Poland.\n\nCats purr. {T}".encode("cp1250")

    def check(text):
        expect(page.locator("main")).to_contain_text(text)
        check_page(page)

    page.goto(items + "import/")
    file = {"name": "quiz.gift", "mimeType": "text/plain", "buffer": quiz}
    page.locator("[name=file]").set_input_files(file)
    check("1 to add, 0 already there, 1 skipped")
    page.locator("[name=encoding]").select_option("cp1250")
    check("Łódź lies ___ Poland.")
    page.get_by_role("button", name="Add 1 draft").click()
    check("Added 1 draft")

    Item.objects.update(status="approved")
    page.goto(items + "export/")
    page.locator("[name=format]").select_option("kahoot")
    check("1 approved item. In Kahoot")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    page.get_by_role("button", name="Make a worksheet").click()
    check("Łódź lies")

    assert download.value.suggested_filename == "year-8.xlsx"
    assert page.pdf().count(b"/Type /Page\n") == 2  # the key has a page of its own
