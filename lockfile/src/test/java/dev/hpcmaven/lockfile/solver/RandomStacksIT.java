package dev.hpcmaven.lockfile.solver;

class RandomStacksIT extends RandomStacksTest {
    @Override
    int seeds() {
        return 400;
    }
}
