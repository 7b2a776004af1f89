"""From typed text to a term: tidying, tokens, the grammar, and what each construct means."""
