export const MiB: number = 1024 * 1024;

/** The longest line of stdout that is read. */
export const MAX_LINE: number = 16 * MiB;

/** The most output, stdout and stderr together, that is read from one checked process. */
export const MAX_OUTPUT: number = 64 * MiB;

/** Both TypeScript clients close the connection on a longer message. */
export const CLIENT_BUFFER: number = 10 * MiB;
