import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';

export class PipeTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;

  async start(): Promise<void> {
    process.stdin.on('data', (chunk: Buffer) => {
      this.receive(chunk.toString());
    });
  }

  receive(text: string): void {
    try {
      this.onmessage?.(JSON.parse(text));
    } catch {
      console.error('The client sent something that is not JSON. Hanging up.');
      process.exit(1);
    }
  }

  async send(message: JSONRPCMessage): Promise<void> {
    process.stdout.write(`${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    process.stdin.pause();
    this.onclose?.();
  }
}
