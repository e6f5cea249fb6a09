import { loadBuilt } from './build/self.js';

/** @param {import('./index.js').ProbeOptions} options */
export async function probe(options) {
  return (await loadBuilt('api')).probe(options);
}
