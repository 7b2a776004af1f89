"""Learning problems: their files, their methods of proof and their learners."""
