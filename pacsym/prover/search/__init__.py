"""The search for a proof. It only proposes steps, and the kernel checks each one."""
