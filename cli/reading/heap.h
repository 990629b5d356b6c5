#pragma once

// Readies malloc() for a command that builds large tables once. Call it before starting threads.
void heap_prepare(void);
