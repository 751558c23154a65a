package makegrade;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which of the student's files the grader uses, itself or through others. */
final class Used {
    private Used() {}

    static List<Source> among(List<Source> work, List<Source> graders, List<String> asked) {
        List<Source> ranked = new ArrayList<>(work);
        ranked.sort(Comparator.comparing((Source each) -> !asked.contains(each.path))
                        .thenComparing(each -> each.path.length()));
        List<Source> users = new ArrayList<>(graders);
        Set<String> defined = new HashSet<>();
        for (int next = 0; next < users.size(); next++) {
            Source user = users.get(next);
            Set<String> names = new HashSet<>(user.words);
            names.addAll(next < graders.size() ? user.quoted : Set.of()); // for Class.forName
            names.removeAll(user.declared);
            // A class is sought in the file of its name first, so that a spare copy is passed over.
            for (boolean byFileName : new boolean[] {true, false}) {
                for (Source file : ranked) {
                    if (!users.contains(file) && supplies(file, names, defined, byFileName)) {
                        users.add(file);
                        file.topLevel.forEach(name -> defined.add(file.prefix + name));
                    }
                }
            }
        }
        return users.subList(graders.size(), users.size());
    }

    private static boolean supplies(
        Source file, Set<String> names, Set<String> defined, boolean byFileName) {
        return names.stream().anyMatch(name
            -> (byFileName ? file.isNamed(name) : file.topLevel.contains(name))
                && !defined.contains(file.prefix + name));
    }
}
