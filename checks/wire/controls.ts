/**
 * Reports draw a control character as its Unicode picture, such as ␊. Many machines have no font for those, and the
 * rest draw them too small to read, so pages put the character's name over each.
 */
export const CONTROL: RegExp = /([\u2400-\u2421])/g;

const NAMES: Record<string, string> = { '␉': 'HT', '␊': 'LF', '␍': 'CR', '␛': 'ESC', '␠': 'SP', '␡': 'DEL' };

export function controlName(picture: string): string {
  return NAMES[picture] ?? (picture.charCodeAt(0) - 0x2400).toString(16).toUpperCase().padStart(2, '0');
}
