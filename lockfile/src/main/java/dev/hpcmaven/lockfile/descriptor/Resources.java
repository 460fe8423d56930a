package dev.hpcmaven.lockfile.descriptor;

import dev.hpcmaven.lockfile.toml.Element;
import java.util.List;
import java.util.Optional;

/**
 * What a batch job asks for. What is absent is left to the site, and then to the scheduler.
 *
 * @param time in Slurm's notation
 * @param memory for the whole job, in Slurm's notation
 */
public record Resources(
        Optional<String> partition,
        Optional<String> time,
        Optional<Integer> cores,
        Optional<String> memory,
        Optional<String> gpus,
        Optional<String> account,
        Optional<String> constraint) {
    public static final List<String> KEYS =
            List.of("partition", "time", "cores", "memory", "gpus", "account", "constraint");
    public static final Resources NONE =
            new Resources(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    public Resources(
            Optional<String> partition, Optional<String> time, Optional<Integer> cores, Optional<String> memory) {
        this(partition, time, cores, memory, Optional.empty(), Optional.empty(), Optional.empty());
    }

    public static Resources read(Element table) {
        return new Resources(
                matching(table, "partition", "[^\\s\\p{Cntrl}]+", "a partition's name"),
                matching(table, "time", "(\\d+-)?\\d+(:\\d+){0,2}", "minutes, HOURS:MINUTES:SECONDS or DAYS-HOURS"),
                matching(table, "cores", "[1-9]\\d{0,3}", "a number from 1 to 9999")
                        .map(Integer::valueOf),
                matching(table, "memory", "(?i)\\d+([KMGT]B?)?", "a size such as \"16G\""),
                matching(table, "gpus", "([\\w.-]+:)?\\d+", "a number of GPUs, or TYPE:NUMBER"),
                matching(table, "account", "\\P{Cntrl}*", "an account's name"),
                matching(table, "constraint", "\\P{Cntrl}*", "features of nodes, such as \"zen4&ib\""));
    }

    private static Optional<String> matching(Element table, String key, String pattern, String expected) {
        return table.find(key).map(value -> {
            if (!value.scalar().matches(pattern)) {
                throw value.error("expected " + expected + ", found \"" + value.scalar() + "\".");
            }
            return value.scalar();
        });
    }

    /** These, with the gaps filled from {@code usual}. */
    public Resources over(Resources usual) {
        return new Resources(
                partition.or(usual::partition),
                time.or(usual::time),
                cores.or(usual::cores),
                memory.or(usual::memory),
                gpus.or(usual::gpus),
                account.or(usual::account),
                constraint.or(usual::constraint));
    }
}
