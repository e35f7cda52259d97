// Converts op attributes between our form and the addon's.
import type { OpAttribute } from '../runtime.ts';
import type { Attribute } from './node.ts';

/** By position, TensorFlow's TF_AttrType numbers. */
const kinds = ['text', 'int', 'float', 'bool', 'type', 'shape'];

export function toOpAttributes(attributes: Record<string, Attribute>): OpAttribute[] {
  return Object.entries(attributes).map(([name, attribute]) => {
    const [[kind, value]] = Object.entries(attribute);
    return { name, type: kinds.indexOf(kind), value };
  });
}

export function fromOpAttributes(attributes: OpAttribute[]): Record<string, Attribute> {
  return Object.fromEntries(
    attributes.map(({ name, type, value }) => [name, { [kinds[type]]: value } as Attribute]),
  );
}
