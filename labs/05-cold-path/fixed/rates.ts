import { Busy, fetchRate } from 'mcp-stdio-lab/fixtures/rate-service';
import { log } from './log.ts';

const cache = new Map([['EUR', 1]]);

async function fetchPatiently(currency: string, triesLeft = 3): Promise<number> {
  try {
    return await fetchRate(currency);
  } catch (error) {
    if (!(error instanceof Busy) || triesLeft === 1) throw error;
    log(`retrying: ${error.message}`);
    return fetchPatiently(currency, triesLeft - 1);
  }
}

export async function rateOf(currency: string): Promise<number> {
  let rate = cache.get(currency);
  if (rate === undefined) {
    log(`cache miss: ${currency}`);
    rate = await fetchPatiently(currency);
    cache.set(currency, rate);
  }
  return rate;
}
