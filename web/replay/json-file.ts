/** Reads JSON as editors save it and as people type it, so that every error can name its line. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { quote } from '../sim/check.js';
import { literal, matchName, unknownName } from './typed-text.js';

/** An error in what the user supplied. Its message is complete, so no stack trace is shown. */
export class InputError extends Error {}

/** The text is not JSON at all, so it may be another kind of file, or be cut short. */
export class NotJsonError extends InputError {}

export class JsonFile {
  readonly root: Node;
  readonly #name: string;
  readonly #text: string;

  constructor(name: string, bytes: Uint8Array) {
    this.#name = name;
    this.#text = legacyHookDecode(bytes);
    if (this.#text.trim() === '') throw new NotJsonError(`${name} is empty.`);
    if (this.#text.includes('\0')) {
      throw new NotJsonError(`${name} is not text in UTF-8, or in UTF-16 with a byte order mark.`);
    }
    const errors: ParseError[] = [];
    let root: Node | undefined;
    try {
      root = parseTree(this.#text, errors, { allowTrailingComma: true });
    } catch {
      throw new InputError(`${name} is nested too deeply.`); // the parser's stack overflowed
    }
    const [error] = errors;
    if (error || !root) {
      const code = error ? printParseErrorCode(error.error) : 'ValueExpected';
      const words = code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
      const { message } = this.errorAt(error ?? { offset: 0 }, `This is not valid JSON: ${words}.`);
      throw new NotJsonError(message);
    }
    this.root = root;
  }

  /** The error's `cause` is the message alone, without its place. */
  errorAt({ offset }: { offset: number }, message: string): InputError {
    const line = this.#text.slice(0, offset).split(/\r\n?|\n/).length;
    return new InputError(`${this.#name}, line ${line}: ${message}`, { cause: message });
  }

  /**
   * Runs `check` on a node's value, and adds the node's line to any error that it throws. Numbers and
   * switches lose their quotes, and any text or key that is one of `names` is spelt as it is there.
   */
  value<Value>(node: Node, check: (value: unknown) => Value, names: readonly string[] = []): Value {
    try {
      return check(this.#tidy(node, names));
    } catch (error) {
      throw error instanceof InputError ? error : this.errorAt(node, (error as Error).message);
    }
  }

  /** An object's values by key. Each key must be one of `known`, and appear only once. */
  members(node: Node, title: string, known: readonly string[]): Map<string, Node> {
    if (node.type !== 'object') throw this.errorAt(node, `${title} must be an object.`);
    const members = this.#byKey(node, known);
    for (const [key, value] of members) {
      if (!known.includes(key))
        throw this.errorAt(value.parent ?? value, unknownName('key', key, known, title));
    }
    return members;
  }

  #byKey(node: Node, names: readonly string[]): Map<string, Node> {
    const members = new Map<string, Node>();
    for (const property of node.children ?? []) {
      const [key, value] = property.children as [Node, Node];
      const name = matchName(key.value, names);
      if (members.has(name)) throw this.errorAt(key, `${quote(name)} is given twice.`);
      members.set(name, value);
    }
    return members;
  }

  #tidy(node: Node, names: readonly string[]): unknown {
    if (node.type === 'string') return literal(matchName(node.value, names));
    if (node.type === 'array') return node.children?.map((each) => this.#tidy(each, names));
    if (node.type !== 'object') return node.value;
    const members = [...this.#byKey(node, names)];
    return Object.fromEntries(members.map(([key, value]) => [key, this.#tidy(value, names)]));
  }
}
