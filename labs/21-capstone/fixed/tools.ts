import { z } from 'zod';
import type { Depot } from './depot.ts';
import type { Params } from './rpc.ts';

const Track = z.object({ parcel: z.string() });
const Redirect = Track.extend({ address: z.string() });

export const tools = [
  { name: 'track', description: 'Say where a parcel is', inputSchema: z.toJSONSchema(Track) },
  { name: 'redirect', description: 'Send it elsewhere', inputSchema: z.toJSONSchema(Redirect) },
];

const answer = (text: string, isError = false) => ({ content: [{ type: 'text', text }], isError });

export function callTool(depot: Depot, { name, arguments: given }: Params): object {
  if (name !== 'track' && name !== 'redirect') throw new Error(`There is no tool ${name}`);
  const { parcel } = Track.parse(given);
  if (!depot.has(parcel)) return answer(`There is no parcel ${parcel}`, true);
  if (name === 'redirect') depot.set(parcel, `on its way to ${Redirect.parse(given).address}`);
  return answer(`${parcel}: ${depot.get(parcel)}`);
}
