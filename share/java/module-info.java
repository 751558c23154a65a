/**
 * The test runner. JUnit is patched into this module when it starts, and nothing is opened, so
 * student code can use JUnit's public classes but cannot reflect on them or on the runner.
 */
module makegrade {
    exports makegrade to java.base; // which constructs Resources
}
