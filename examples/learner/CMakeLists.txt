cmake_minimum_required(VERSION 3.21)
project(my-learner LANGUAGES CXX)

enable_testing()
find_package(metahill REQUIRED)
metahill_plugin(plugin NAME my-learner SOURCES learner.cpp TEST learner_test.cpp)
