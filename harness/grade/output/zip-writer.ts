import { Zip, ZipDeflate } from 'fflate';

const UNIX = 3;
const REGULAR_FILE = 0o100000;

/** Makes a zip file by file, and hands on its bytes at once. */
export class ZipWriter {
  readonly #zip: Zip;

  constructor(write: (bytes: Uint8Array) => void) {
    this.#zip = new Zip((error, bytes) => {
      if (error) throw error;
      write(bytes);
    });
  }

  add(name: string, content: string | Uint8Array, mode = 0o644): void {
    const file = new ZipDeflate(name);
    file.os = UNIX;
    file.attrs = (REGULAR_FILE | mode) << 16;
    this.#zip.add(file);
    file.push(Buffer.from(content), true);
  }

  end(): void {
    this.#zip.end();
  }
}
