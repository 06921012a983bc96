/** What a program may tell a body or a world, with nothing to get back. */
const ORDERS = [
  ...['steer', 'goTo', 'flyTo', 'lookAt', 'express', 'place', 'hop', 'setLength'],
  ...['grab', 'release', 'pin', 'unpin', 'tune', 'setWind', 'setGravity'],
];

/**
 * Has what a component is disposing of ignore further orders. React runs the cleanups of its users'
 * effects later, and those may well take an order back.
 */
export function retire(object: object): void {
  for (const name of ORDERS) if (name in object) Reflect.set(object, name, () => {});
}
