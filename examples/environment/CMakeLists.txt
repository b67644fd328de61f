cmake_minimum_required(VERSION 3.21)
project(my-environment LANGUAGES CXX)

enable_testing()
find_package(metahill REQUIRED)
metahill_plugin(plugin NAME my-environment SOURCES environment.cpp TEST environment_test.cpp)
