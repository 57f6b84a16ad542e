"""Python runs this at the start of each kernel, server and command that a test starts. See settings.py."""

import gc

gc.set_threshold(50_000)  # most of them end soon after their imports, which leave little garbage
