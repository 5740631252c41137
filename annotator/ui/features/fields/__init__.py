"""Fields and forms: filters, your own fields, filling in a review, and comparing answers."""
