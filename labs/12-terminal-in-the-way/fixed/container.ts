// A stand-in for the docker command, so that this lab needs no container engine.
import { container } from 'mcp-stdio-lab/fixtures/container';

await container(process.argv.slice(2), new URL('image.json', import.meta.url));
