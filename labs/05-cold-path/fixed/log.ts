/** The one place that decides where this server's log goes. */
export function log(line: string): void {
  console.error(line);
}
