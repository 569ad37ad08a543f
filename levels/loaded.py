"""When this process began to run our code. A source file that changed later is not what runs."""

import time

AT = time.time()
