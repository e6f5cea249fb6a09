/** The letters of a word and its pairs of letters, so that a swap or a slip still leaves most of them. */
function pieces(word: string): Set<string> {
  const padded = ` ${word.toLowerCase()} `;
  return new Set([...padded].flatMap((letter, at) => [letter, padded.slice(at, at + 2)]));
}

/** The name that looks most like what was typed, unless none does. */
export function nearest(typed: string, names: readonly string[]): string | undefined {
  const wanted = pieces(typed);
  const scored = names.map((name) => {
    const own = pieces(name);
    const shared = [...wanted].filter((piece) => own.has(piece)).length;
    return { name, covered: shared / wanted.size, alike: shared / (wanted.size + own.size) };
  });
  return scored.filter(({ covered }) => covered > 0.6).sort((a, b) => b.alike - a.alike)[0]?.name;
}
