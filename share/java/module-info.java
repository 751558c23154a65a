/**
 * The test runner. JUnit is packed into this module, and nothing is opened, so
 * student code can use JUnit's public classes but cannot reflect on them or on the runner.
 */
module makegrade {
    exports makegrade to java.base; // which constructs Resources
}
