/** An address in the module's memory; 0 is null. */
export type Pointer = number;

/** The module's C interface, as wasm/world/exports.cpp defines it. */
export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(bytes: number): Pointer;
  release(memory: Pointer): void;

  world_create(seed: number, ...gravityWindAndFloor: number[]): void;
  world_step(ticks: number): void;
  world_advance(seconds: number): void;
  world_set_wind(x: number, y: number, z: number): void;
  world_reset(): void;
  world_ticks(): number;
  world_hash(): bigint;

  body_remove(body: Pointer): void;
  body_particle_count(body: Pointer): number;
  body_particles(body: Pointer, out: Pointer): void;
  body_mesh(body: Pointer): Pointer;

  collider_add(
    isPlane: number,
    radius: number,
    friction: number,
    ...coreRotationAndPosition: number[]
  ): Pointer;
  collider_move(collider: Pointer, x: number, y: number, z: number): void;
  collider_remove(collider: Pointer): void;

  sheet_draft(): Pointer;
  sheet_add(
    x: number,
    y: number,
    z: number,
    horizontal: number,
    pins: Pointer,
    pinCount: number,
  ): Pointer;
  sheet_metrics(sheet: Pointer): Pointer;

  ghost_draft(): Pointer;
  ghost_add(): Pointer;
  ghost_redraft(ghost: Pointer): Pointer;
  ghost_tune(ghost: Pointer): Pointer;
  ghost_steer(ghost: Pointer, x: number, z: number): void;
  ghost_hop(ghost: Pointer): void;
  ghost_teleport(ghost: Pointer, x: number, z: number): void;
  ghost_grab(ghost: Pointer, particle: number, x: number, y: number, z: number): void;
  ghost_release(ghost: Pointer): void;
  ghost_fold_shade(ghost: Pointer): Pointer;
  ghost_skirt_start_ring(rings: number): number;
  ghost_face(ghost: Pointer): Pointer;
  ghost_metrics(ghost: Pointer): Pointer;
}
