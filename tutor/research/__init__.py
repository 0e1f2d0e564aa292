"""Measures, studies' results and exports, and the researcher's pages."""
