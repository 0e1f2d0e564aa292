"""The one way in which bytes become text, and spreadsheets become rows."""
