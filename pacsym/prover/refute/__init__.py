"""The search for a counterexample. It only guesses points, and ball arithmetic certifies each one."""
