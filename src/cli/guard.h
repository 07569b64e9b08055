// Ends the program cleanly on a signal or when memory runs out: unfinished files are removed.
#pragma once

// Call it before any thread starts.
void guard_install(void);
