"""Linear programs solved exactly: HiGHS proposes a basis, and exact arithmetic checks it."""
