"""`derive`: a checked argument, in the form and the detail that the reader asks for."""
