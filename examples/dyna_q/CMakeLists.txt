cmake_minimum_required(VERSION 3.21)
project(dyna-q LANGUAGES CXX)

find_package(metahill REQUIRED)
metahill_plugin(plugin NAME dyna-q SOURCES dyna_q.cpp)
