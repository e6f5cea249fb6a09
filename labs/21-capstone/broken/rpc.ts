import { warn } from './report.ts';
import { onLine, send } from './transport.ts';

export type Params = Record<string, unknown>;
type Handler = (params: Params) => unknown;

export function serve(methods: Record<string, Handler>): void {
  const handlers = new Map(Object.entries(methods));

  onLine((line) => {
    const { id, method, params = {} } = JSON.parse(line);
    const fail = (code: number, message: string): void =>
      id === undefined ? warn(`${method}: ${message}`) : send({ id, error: { code, message } });

    try {
      const handler = handlers.get(method);
      const result = handler?.(params);
      if (!handler) fail(-32601, 'Method not found');
      else if (result) send({ id, result });
    } catch (error) {
      fail(-32602, (error as Error).message);
    }
  });
}
