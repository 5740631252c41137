"""The page and the workbook in which people work without the program, and what comes back from them."""
