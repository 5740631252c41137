"""The sidebar, which lists the places that the features offer."""
