import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { status, warn } from './report.ts';

/** The state of each parcel, by its name. */
export type Depot = Map<string, string>;

const DATA_FILE = resolve(import.meta.dirname, 'parcels.json');

export function loadDepot(): Depot {
  const data = JSON.parse(readFileSync(DATA_FILE, 'utf8'));
  const depot: Depot = new Map(Object.entries(data.parcels));
  if (depot.size === 0) warn('the depot is empty');
  status(`depot ${data.depot}: ${depot.size} parcels`);
  return depot;
}
