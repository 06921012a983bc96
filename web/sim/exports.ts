/** An address in the module's memory; 0 is null. */
export type Pointer = number;

/** The module's C interface, as the files of exports in wasm/world define it. */
export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(bytes: number): Pointer;
  release(memory: Pointer): void;

  math_sin(radians: number): number;
  math_cos(radians: number): number;
  /** From 0 up to 1, by the world's seed. */
  math_random(index: number): number;

  world_create(seed: number, ...gravityWindAndFloor: number[]): void;
  world_spend(seconds: number): number;
  world_stop_clock(): void;
  world_blend(): number;
  world_tick(): void;
  world_present(): void;
  world_set_gravity(x: number, y: number, z: number): void;
  world_set_wind(x: number, y: number, z: number): void;
  world_reset(): number;
  world_ticks(): number;
  world_hash(): bigint;

  body_remove(body: Pointer): void;
  body_particle_count(body: Pointer): number;
  body_particles(body: Pointer, out: Pointer): void;
  body_mesh(body: Pointer): Pointer;
  body_mesh_revision(body: Pointer): number;
  body_mesh_bounds(body: Pointer): Pointer;

  collider_add(
    isPlane: number,
    radius: number,
    friction: number,
    layers: number,
    ...coreRotationAndPosition: number[]
  ): Pointer;
  collider_id(collider: Pointer): number;
  collider_move(collider: Pointer, x: number, y: number, z: number): void;
  collider_turn(collider: Pointer, ...quaternion: number[]): void;
  collider_teleport(collider: Pointer): void;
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
  sheet_link_lines(sheet: Pointer, ends: Pointer, room: number): number;

  cloth_draft(): Pointer;
  cloth_add(
    vertexCount: number,
    positions: Pointer,
    indexCount: number,
    indices: Pointer,
    uvs: Pointer,
    hold: Pointer,
    skin: Pointer,
    joints: number,
    flat: Pointer,
  ): Pointer;
  cloth_redraft(cloth: Pointer): Pointer;
  cloth_tune(cloth: Pointer): number;
  cloth_pin(cloth: Pointer, vertex: number, inPlace: number, ...position: number[]): number;
  cloth_unpin(cloth: Pointer, vertex: number): number;
  cloth_joints(cloth: Pointer): Pointer;
  cloth_teleport(cloth: Pointer): number;
  cloth_grab(cloth: Pointer, vertex: number, ...position: number[]): number;
  cloth_release(cloth: Pointer, vertex: number): void;
  cloth_release_all(cloth: Pointer): void;
  cloth_cut(cloth: Pointer, ...corners: number[]): number;
  cloth_break_count(cloth: Pointer): number;
  cloth_break(cloth: Pointer, index: number): Pointer;
  cloth_pieces(cloth: Pointer): Pointer;
  cloth_metrics(cloth: Pointer): Pointer;

  rope_draft(): Pointer;
  rope_path_length(path: Pointer, count: number): number;
  rope_build(rope: Pointer, ...arraysAndCounts: number[]): Pointer;
  rope_set_settings(rope: Pointer, settings: Pointer): void;
  rope_warm(rope: Pointer, mostSeconds: number, speed: number): number;
  rope_ignore(rope: Pointer, colliderIds: Pointer, count: number): number;
  rope_stand_ins(rope: Pointer, count: number): Pointer;
  rope_add_pin(rope: Pointer, draft: Pointer): Pointer;
  rope_list_pins(rope: Pointer, out: Pointer): void;
  rope_remove_pin(rope: Pointer, pin: Pointer): void;
  rope_grab(rope: Pointer, point: number, ...position: number[]): number;
  rope_release(rope: Pointer, point: number): void;
  rope_sever(rope: Pointer, segment: number): void;
  rope_cut(rope: Pointer, ...corners: number[]): void;
  rope_break_count(rope: Pointer): number;
  rope_break(rope: Pointer, index: number): number;
  rope_bump_count(rope: Pointer): number;
  rope_bump(rope: Pointer, index: number): Pointer;
  rope_points(rope: Pointer): Pointer;
  rope_drawn_point(rope: Pointer, point: number): Pointer;
  rope_metrics(rope: Pointer): Pointer;
  rope_nearest(rope: Pointer, ...position: number[]): Pointer;
  rope_extent(rope: Pointer): Pointer;
  pin_move(pin: Pointer, ...position: number[]): void;
  pin_show(pin: Pointer, ...position: number[]): void;
  pin_burden(pin: Pointer, mass: number, ...velocityAndWeight: number[]): void;
  pin_point(pin: Pointer): number;
  pin_force(pin: Pointer): Pointer;

  ghost_draft(): Pointer;
  ghost_add(): Pointer;
  ghost_redraft(ghost: Pointer): Pointer;
  ghost_tune(ghost: Pointer): Pointer;
  ghost_steer(ghost: Pointer, x: number, z: number): void;
  ghost_hop(ghost: Pointer): void;
  ghost_teleport(ghost: Pointer, x: number, z: number): void;
  ghost_grab(ghost: Pointer, particle: number, x: number, y: number, z: number): number;
  ghost_release(ghost: Pointer): void;
  ghost_fold_shade(ghost: Pointer): Pointer;
  ghost_skirt_start_ring(rings: number): number;
  ghost_yaw(ghost: Pointer): number;
  ghost_face(ghost: Pointer): Pointer;
  ghost_metrics(ghost: Pointer): Pointer;
}
