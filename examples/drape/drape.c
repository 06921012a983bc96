// Drops a sheet on a ball, writes it to drape.obj, and prints the world's hash.
#include <cloth_ghost.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/// Passes on a handle or a count, and ends the program on an error.
static int32_t check(CgResult result) {
  if (result >= 0) return result;
  fprintf(stderr, "Cloth Ghost refused a call, with error %" PRId32 ".\n", result);
  exit(EXIT_FAILURE);
}

static bool writeObj(const char* path, const CgMesh* mesh) {
  FILE* file = fopen(path, "w");
  if (file == NULL) return false;
  const double* origin = mesh->origin;
  for (int vertex = 0; vertex < mesh->vertexCount; ++vertex) {
    const float* at = &mesh->positions[3 * vertex];
    fprintf(file, "v %f %f %f\n", origin[0] + at[0], origin[1] + at[1], origin[2] + at[2]);
  }
  for (int first = 0; first < mesh->indexCount; first += 3) {
    const uint32_t* at = &mesh->indices[first];  // an OBJ counts its vertices from 1
    fprintf(file, "f %" PRIu32 " %" PRIu32 " %" PRIu32 "\n", at[0] + 1, at[1] + 1, at[2] + 1);
  }
  return fclose(file) == 0;
}

int main(void) {
  CgWorldDef worldDef;
  cgInitWorldDef(&worldDef);
  const CgWorld world = check(cgCreateWorld(&worldDef));

  CgColliderDef ball;
  cgInitColliderDef(&ball);
  ball.radius = 0.25;
  ball.position = (CgVec3){0, 0.5, 0};
  check(cgCreateCollider(world, &ball));

  const CgOption options[] = {{"columns", 40}, {"rows", 40}};
  const CgSheetDef sheetDef = {
      .options = options, .optionCount = 2, .position = {-0.5, 0.875, -0.5}, .horizontal = true};
  const CgBody sheet = check(cgCreateSheet(world, &sheetDef));

  for (int tick = 0; tick < 2 * CG_TICKS_PER_SECOND; ++tick) check(cgWorldTick(world));
  check(cgWorldPresent(world, 1, true));

  CgMesh mesh;
  check(cgBodyGetMesh(sheet, &mesh));
  if (!writeObj("drape.obj", &mesh)) {
    perror("drape.obj");
    return EXIT_FAILURE;
  }

  CgHash hash;
  check(cgWorldHash(world, &hash));
  printf("%08" PRIx32 "%08" PRIx32 "\n", hash.high, hash.low);
  check(cgDestroyWorld(world));
  return EXIT_SUCCESS;
}
