MVN ?= mvn
MAVEN := $(MVN) -B -ntp $(MAVEN_FLAGS)
JAVA := $(if $(JAVA_HOME),$(JAVA_HOME)/bin/java,java)
SOURCES := $(shell find . -name target -prune -o \( -name pom.xml -o -path '*/src/main/*' \) -print)
BUILT := target/built

.PHONY: help build demo test format bench clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-9s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: $(BUILT) ## Build the jars, without tests

$(BUILT): $(SOURCES)
	@echo "Building LagLab..." >&2
	@$(MAVEN) -q -Dmaven.test.skip package -pl proxy,agent,examples -am >&2
	@mkdir -p $(@D) && touch $@

demo: build ## Play a scripted game through the proxy; takes ARGS="--profile bad"
	@"$(JAVA)" -jar examples/target/laglab-examples.jar $(ARGS)

.PHONY: play
play: build ## Open the arena game, with its server and the proxy behind it
	@"$(JAVA)" --enable-native-access=ALL-UNNAMED -cp examples/target/laglab-examples.jar dev.laglab.examples.arena.Arena $(ARGS)

test: ## Lint, type checks and every test that this machine can run
	$(MAVEN) -Pchecks clean verify

format: ## Format the Java sources
	$(MAVEN) -q -Pchecks spotless:apply

bench: ## Measure speed and memory beside the peers; ARGS="proxy" picks suites
	@$(MAVEN) -q -Dmaven.test.skip package -pl proxy,agent,benchmarks -am >&2
	@"$(JAVA)" -cp 'benchmarks/target/classes:benchmarks/target/lib/*' dev.laglab.benchmarks.Bench $(ARGS)

.PHONY: soak
soak: ## Soak the netcode for hours of virtual time, and fuzz its parsers
	$(MAVEN) test -pl netcode -am -Dtest=SoakTest,FuzzTest -Dsurefire.failIfNoSpecifiedTests=false \
	  -Dlaglab.soak.seeds=40 -Dlaglab.soak.seconds=1800 -Dlaglab.fuzz.runs=100000

clean: ## Remove everything that was built
	$(MAVEN) -q clean
