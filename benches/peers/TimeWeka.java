import java.io.FileReader;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.StringJoiner;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Fits and applies WEKA classifiers with their defaults, and prints a JSON line for each.
 *
 * <p>Arguments: TRAIN.arff TEST.arff CLASS... The time is the least of several runs, in processor
 * time of the working thread, so WEKA pays neither for compiling nor for collecting garbage.
 * A classifier that hands its work to another thread is timed by the clock.
 */
public class TimeWeka {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final double SECONDS_TO_SPEND = 1.0;
    private static final int MOST_RUNS = 200;
    private static final int WARM_UP_ROWS = 300;

    public static void main(String[] arguments) throws Exception {
        Instances train = read(arguments[0]);
        Instances test = read(arguments[1]);
        Instances few = new Instances(train, 0, Math.min(WARM_UP_ROWS, train.size()));
        for (int next = 2; next < arguments.length; next++) {
            String name = "weka.classifiers." + arguments[next];
            run(name, few, test);
            String predictions = "";
            double least = Double.MAX_VALUE;
            double spent = 0;
            for (int runs = 0; runs < MOST_RUNS && spent < SECONDS_TO_SPEND; runs++) {
                long threads = THREADS.getTotalStartedThreadCount();
                long wall = System.nanoTime();
                long processor = THREADS.getCurrentThreadCpuTime();
                predictions = run(name, train, test);
                boolean alone = threads == THREADS.getTotalStartedThreadCount();
                double seconds = (alone ? THREADS.getCurrentThreadCpuTime() - processor : System.nanoTime() - wall) / 1e9;
                least = Math.min(least, seconds);
                spent += seconds;
            }
            System.out.println("{\"seconds\": " + least + ", \"predictions\": " + predictions + "}");
        }
    }

    private static String run(String name, Instances train, Instances test) throws Exception {
        Classifier classifier = AbstractClassifier.forName(name, null);
        classifier.buildClassifier(train);
        StringJoiner predictions = new StringJoiner("\",\"", "[\"", "\"]");
        for (Instance row : test) {
            predictions.add(train.classAttribute().value((int) classifier.classifyInstance(row)));
        }
        return predictions.toString();
    }

    private static Instances read(String path) throws Exception {
        try (FileReader reader = new FileReader(path)) {
            Instances rows = new Instances(reader);
            rows.setClassIndex(rows.numAttributes() - 1);
            return rows;
        }
    }
}
