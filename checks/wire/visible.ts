const NAMED: Record<string, string> = { '\n': '␊', '\r': '␍', '\t': '␉', '\x7f': '␡', '\ufeff': '<BOM>' };
const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\u00a0]/gu;

function picture(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  if (code < 0x20) return NAMED[character] ?? String.fromCodePoint(0x2400 + code);
  return NAMED[character] ?? `<U+${code.toString(16).toUpperCase().padStart(4, '0')}>`;
}

/** Text as one line that a terminal shows and never obeys: controls and invisible characters become pictures. */
export function visible(text: string): string {
  return text.replace(UNSEEN, picture);
}

/** `visible`, cut at a number of characters. */
export function excerpt(text: string, width = 70): string {
  const characters = [...visible(text.slice(0, 2 * width + 2))];
  return characters.length > width ? `${characters.slice(0, width).join('')}...` : characters.join('');
}

/** A line to show, already made visible, and the range in it that is at fault. */
export interface Evidence {
  text: string;
  mark: [start: number, end: number];
}

const WIDTH = 68;

/** A window on `text` that shows the range at fault and some of what stands beside it. */
export function evidence(text: string, [start, end]: readonly [number, number] = [0, text.length]): Evidence {
  const before = start > 20 ? `...${visible(text.slice(start - 17, start))}` : visible(text.slice(0, start));
  const room = WIDTH - before.length - (end < text.length ? 24 : 0);
  const marked = excerpt(text.slice(start, end), Math.max(room, 12)).replace(/ +$/, (gap) => '␠'.repeat(gap.length));
  const after = excerpt(text.slice(end), Math.max(WIDTH - before.length - marked.length, 8));
  return { text: before + marked + after, mark: [before.length, before.length + marked.length] };
}

/** Evidence as two lines of text: the bytes, and carets under those at fault. */
export function underlined({ text, mark: [start, end] }: Evidence): [string, string] {
  return [text, ' '.repeat(start) + '^'.repeat(Math.max(end - start, 1))];
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
