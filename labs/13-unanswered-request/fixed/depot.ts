import { readFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';

const HEAVIEST = 30_000;

async function townOf(code: string): Promise<string> {
  if (process.env.DEPOT_DELAY_MS) await setTimeout(Number(process.env.DEPOT_DELAY_MS));
  const parcels = JSON.parse(await readFile(new URL('parcels.json', import.meta.url), 'utf8'));
  if (!Object.hasOwn(parcels, code)) throw new Error(`No parcel has the code ${code}`);
  return parcels[code];
}

export async function track(code: string): Promise<string> {
  return `${code} is on its way to ${await townOf(code)}`;
}

export async function label(code: string): Promise<string> {
  return `${code}\nTO: ${await townOf(code)}`;
}

export async function postage(grams: number): Promise<string> {
  if (grams > HEAVIEST) throw new Error(`${grams} g is too heavy to post`);
  return `${300 + Math.ceil(grams / 10)} cents`;
}

function tool(name: string, description: string, argument: string, type: string) {
  const properties = { [argument]: { type } };
  return { name, description, inputSchema: { type: 'object', properties, required: [argument] } };
}

export const tools = [
  tool('track', 'Say where a parcel is going', 'code', 'string'),
  tool('postage', 'Price a parcel by its weight', 'grams', 'number'),
];

export const resourceTemplates = [{ name: 'label', uriTemplate: 'label:{code}' }];
