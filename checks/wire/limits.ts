export const MiB: number = 1024 * 1024;

/** The longest line of stdout that is read. */
export const MAX_LINE: number = 16 * MiB;

/** How deep a message may be nested. JSON.parse takes any depth, but JSON.stringify overflows the stack. */
export const MAX_NESTING = 1000;

/** The most output, stdout and stderr together, that is read from one checked process. */
export const MAX_OUTPUT: number = 64 * MiB;

/** The most lines that are no messages from one checked process: each costs time, however short it is. */
export const MAX_BAD_LINES = 50_000;

/** The most memory for one process of a lab's server. All of its processes together may have twice this. */
export const MAX_MEMORY: number = 512 * MiB;

/** Both TypeScript clients close the connection on a longer message. */
export const CLIENT_BUFFER: number = 10 * MiB;
