const CLEAR_LINE = '\r\x1b[K';

export function warn(text: string): void {
  console.warn(`warning: ${text}`);
}

export function status(text: string): void {
  process.stdout.write(CLEAR_LINE + text);
}
