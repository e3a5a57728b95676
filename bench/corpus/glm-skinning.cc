// SPDX-License-Identifier: GPL-3.0-or-later
// Poses a skeleton with GLM's quaternions and matrices, then skins and projects a mesh, under ASan.
// on: -O2 -DNDEBUG -g1 -fsanitize=address
// off: -O2 -DNDEBUG
// library: GLM
#include "../suite/suite.h"

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <vector>

struct Vertex {
  glm::vec3 position, normal;
  glm::uvec2 bones;
  float weight;
};

void pose(std::vector<glm::mat4> &bones, float time) {
  glm::mat4 parent(1);
  for (glm::mat4 &bone : bones) {
    const glm::quat turn = glm::angleAxis(0.1F * glm::sin(time), glm::vec3(0, 0, 1));
    parent = bone = glm::translate(parent, glm::vec3(0, 0.1F, 0)) * glm::mat4_cast(turn);
  }
}

[[gnu::noinline]] void skin(std::vector<glm::vec4> &shaded, const std::vector<Vertex> &mesh,
                            const std::vector<glm::mat4> &bones, const glm::mat4 &camera) {
  for (size_t i = 0; i < mesh.size(); i++) {
    const Vertex &v = mesh[i];
    const glm::mat4 blend = bones[v.bones.x] * v.weight + bones[v.bones.y] * (1 - v.weight);
    const glm::vec4 clip = camera * (blend * glm::vec4(v.position, 1));
    const float light = glm::normalize(glm::mat3(blend) * v.normal).y;
    shaded[i] = glm::vec4(glm::vec3(clip) / clip.w, glm::max(light, 0.F));
  }
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 8, 120, 600);
  unsigned seed = 1;
  std::vector<glm::mat4> bones(32);
  std::vector<Vertex> mesh(4000);
  for (Vertex &v : mesh) {
    const unsigned bone = next_random(&seed) % (bones.size() - 1);
    const auto along = float(next_fraction(&seed));
    v = {{along, 0.1F * along, 1 - along}, {1, along, 0}, {bone, bone + 1}, along};
  }
  std::vector<glm::vec4> shaded(mesh.size());
  const glm::mat4 camera = glm::perspective(1.F, 1.5F, 0.1F, 100.F) *
                           glm::lookAt(glm::vec3(0, 1, 9), glm::vec3(0), glm::vec3(0, 1, 0));
  double sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    if (pass == run.faulty_pass)
      mesh[1000].bones.y = bones.size(); // Fault: there is no such bone.
    pose(bones, 0.01F * float(pass));
    skin(shaded, mesh, bones, camera);
    sum += glm::length(shaded[pass % shaded.size()]);
  }
  printf("%.3e\n", sum);
}
