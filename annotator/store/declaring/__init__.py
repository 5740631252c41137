"""The terms in which a kind of fact is declared. The declarations themselves are in `store/kinds`."""
