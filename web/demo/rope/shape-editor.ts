import {
  BufferGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
} from 'three';
import type { ControlPoint } from '../../sim/index.js';
import { editPointsOf, placeOf, spansOf } from './edit-points.js';

const onTop = (color: number) => ({
  color,
  depthTest: false,
  toneMapped: false,
  transparent: true,
});

/** Draws a rope's Bézier curve, its control points and their handles, over everything else. */
export class ShapeEditor extends Group {
  readonly #lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial(onTop(0xffffff)));
  readonly #ball = new SphereGeometry(1, 16, 8);
  readonly #colours = {
    point: new MeshBasicMaterial(onTop(0xffd23c)),
    handle: new MeshBasicMaterial(onTop(0xffffff)),
  };
  #shown: readonly ControlPoint[] | undefined;

  show(shape: readonly ControlPoint[]): void {
    if (shape === this.#shown) return;
    this.#shown = shape;
    const editPoints = editPointsOf(shape);
    const curve = spansOf(shape).flatMap((span) =>
      span
        .getPoints(24)
        .flatMap((point) => [point, point])
        .slice(1, -1),
    );
    const arms = editPoints.flatMap(({ index, place }) => [
      placeOf(shape[index] as ControlPoint, 'position'),
      place,
    ]);
    this.#lines.geometry.dispose();
    this.#lines.geometry = new BufferGeometry().setFromPoints([...curve, ...arms]);
    this.clear().add(this.#lines);
    for (const { part, place } of editPoints) {
      const editPoint = new Mesh(
        this.#ball,
        this.#colours[part === 'position' ? 'point' : 'handle'],
      );
      editPoint.position.copy(place);
      editPoint.scale.setScalar(part === 'position' ? 0.085 : 0.06);
      editPoint.renderOrder = 1;
      this.add(editPoint);
    }
  }
}
