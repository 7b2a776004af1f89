"""Learning problems, the arguments that bound them, and their exact sample sizes."""
