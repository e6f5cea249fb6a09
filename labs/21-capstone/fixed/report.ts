export function warn(text: string): void {
  console.warn(`warning: ${text}`);
}

export function status(text: string): void {
  console.error(text);
}
