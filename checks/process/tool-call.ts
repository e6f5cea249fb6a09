import { isObject, type JsonObject, type Reply } from '../wire/message.ts';

export interface ToolCall {
  name: string;
  arguments: JsonObject;
}

/** A tool call with what came back. */
export interface Called extends ToolCall {
  reply: Reply;
  /** The text of the result's content, or the message of a JSON-RPC error. */
  text: string;
  /** Whether the reply reports a failure, by `isError` or as a JSON-RPC error. */
  failed: boolean;
}

export function calledWith(call: ToolCall, reply: Reply): Called {
  const content: unknown[] = Array.isArray(reply.result?.content) ? reply.result.content : [];
  const texts = content.flatMap((part) => (isObject(part) && typeof part.text === 'string' ? [part.text] : []));
  const failed = reply.error !== undefined || reply.result?.isError === true;
  return { ...call, reply, text: reply.error?.message ?? texts.join('\n'), failed };
}
