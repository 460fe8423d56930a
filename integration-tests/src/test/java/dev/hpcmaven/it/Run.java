package dev.hpcmaven.it;

import static org.assertj.core.api.Assertions.assertThat;

/** What a program did. */
record Run(int status, String output) {
    /** The output of a run that must have succeeded. */
    String succeeds() {
        assertThat(status).as(output).isZero();
        return output;
    }

    /** The output of a run that must have failed, and without a stack trace. */
    String fails() {
        assertThat(status).as(output).isNotZero();
        assertThat(output).doesNotContainPattern("(?m)^(\\[ERROR])?\\s+at [\\w.$]+ ?\\(");
        return output;
    }
}
