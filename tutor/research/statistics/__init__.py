"""Plain functions over numbers. Where there is not enough data they give None, never NaN."""
