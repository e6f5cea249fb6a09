import { loadDepot } from './depot.ts';
import { serve } from './rpc.ts';
import { callTool, tools } from './tools.ts';

const depot = loadDepot();

serve({
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities: { tools: {} },
    serverInfo: { name: 'parcels', version: '1.0.0' },
  }),
  'notifications/initialized': () => {},
  'notifications/cancelled': () => {},
  ping: () => {},
  'tools/list': () => ({ tools }),
  'tools/call': (params) => callTool(depot, params),
});
