package makegrade;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;

/** Puts NativeGuard into java.base. Its arguments are the source's folder and the patch's. */
public final class Patch {
    private Patch() {}

    public static void main(String[] arguments) throws IOException {
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none",
            "--patch-module", "java.base=" + arguments[0], "-d", arguments[1],
            arguments[0] + "/java/lang/NativeGuard.java");
        if (status != 0) {
            System.exit(status);
        }
        for (String name : List.of("java/lang/Runtime.class", "java/lang/System.class")) {
            Files.write(Path.of(arguments[1], name),
                Redirect.calls(Object.class.getModule().getResourceAsStream(name).readAllBytes(),
                    "java/lang/Runtime\\.load(Library)?0", "java/lang/NativeGuard"));
        }
    }
}
