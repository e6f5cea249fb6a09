import { serveStations } from 'mcp-stdio-lab/fixtures/station-server';

serveStations(import.meta.dirname);
